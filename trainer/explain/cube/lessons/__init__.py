"""What carries over to the next problem: principles, scales and checklists."""
