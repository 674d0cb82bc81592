steps:
  - launch: /usr/bin/python3 app.py
