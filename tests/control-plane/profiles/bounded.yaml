bounds:
  - {min: 2, max: 10}
