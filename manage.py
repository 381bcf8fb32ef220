#!/usr/bin/env python
from kagitoyna.cli import main

if __name__ == "__main__":
    main()
