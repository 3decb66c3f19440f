"""The steps behind build.py. Building needs nothing but the standard library and Node."""
