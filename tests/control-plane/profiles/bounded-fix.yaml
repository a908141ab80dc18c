bounds:
  - {min: 2, max: 10}
rules: {autoscaler-floor: fix}
