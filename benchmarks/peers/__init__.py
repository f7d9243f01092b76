"""The scripts that a user would write in place of pysolve. They import nothing from it."""
