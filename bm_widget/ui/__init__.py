"""What people see and click: scenes, the commands that a browser sends, and the widgets."""
