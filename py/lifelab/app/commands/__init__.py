"""What the page can ask for: "area.name" is the function `name` of the module `area`."""
