"""Answer a query about an instance: `plan` chooses engines, `race` runs several at once, and `verify` checks them."""
