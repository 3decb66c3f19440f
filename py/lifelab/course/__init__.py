"""For a course: running and checking students' Python, lessons, and hand-ins."""
