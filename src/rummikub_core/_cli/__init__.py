"""The ``rummikub`` command. Its flags and exit statuses are public; these modules are not."""
