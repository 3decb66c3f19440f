"""Figures. One function for each kind makes a drawing, and every showing is made from that."""
