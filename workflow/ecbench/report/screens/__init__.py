"""What a terminal shows of results: one screen, unless all is asked for."""
