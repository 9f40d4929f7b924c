% Needed when a construction can consist of one part, and so of itself: nothing may be its own ancestor.

#edge (Item,Last) : chosen(Item,nothing,Last).
