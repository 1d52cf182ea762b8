"""From proposed events to filled templates."""
