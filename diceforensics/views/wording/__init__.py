"""Every sentence that explains a result. Each output shows these same words."""
