"""The report fit to send: a target's figures by month, its complaints, and its competitors."""
