"""The library calls that agendas and debates share."""
