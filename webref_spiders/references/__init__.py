"""The parts of the `references` spider."""
