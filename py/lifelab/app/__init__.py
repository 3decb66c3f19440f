"""Behind the page: commands in, frames and readings out."""
