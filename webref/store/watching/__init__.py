"""Watched sites, their visits and their changes."""

from webref.store.watching.inspection import held_back_on, site_blocks, stored_visits
from webref.store.watching.listing import (
    StoredSite,
    delete_sites,
    find_site,
    get_site,
    list_sites,
    make_due,
    save_sites,
)
from webref.store.watching.saving import SavedVisit, save_visits
from webref.store.watching.tables import changes, held_back, site_memories, sites, visits
from webref.store.watching.visiting import Appointment, appointments, due_now, load_site

__all__ = [
    "Appointment",
    "SavedVisit",
    "StoredSite",
    "appointments",
    "changes",
    "delete_sites",
    "due_now",
    "find_site",
    "get_site",
    "held_back",
    "held_back_on",
    "list_sites",
    "load_site",
    "make_due",
    "save_sites",
    "save_visits",
    "site_blocks",
    "site_memories",
    "sites",
    "stored_visits",
    "visits",
]
