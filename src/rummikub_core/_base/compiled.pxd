# Nothing to declare: this file is here so that compiled.py is compiled.
