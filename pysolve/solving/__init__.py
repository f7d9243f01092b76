"""Answer a query about an instance: `plan` chooses the engines, and `run` checks what they find."""
