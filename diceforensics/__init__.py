"""Are these dice loaded, by how much, and how long does it take to find out?"""
