"""The electronics between the simulated world and the real drivers."""
