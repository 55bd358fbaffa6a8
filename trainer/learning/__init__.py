"""Internal: the events of the log and the schedules they lead to."""
