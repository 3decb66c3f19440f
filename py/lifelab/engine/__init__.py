"""Worlds that advance: the bounded board, the open plane and HashLife."""
