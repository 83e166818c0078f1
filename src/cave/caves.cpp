// The caves of one world.
