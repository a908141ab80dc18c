rules:
  autoscaler-floor: fix
  election-redundant: fix
