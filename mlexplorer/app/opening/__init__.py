"""Own data on its way in: opening, previewing and editing it."""
