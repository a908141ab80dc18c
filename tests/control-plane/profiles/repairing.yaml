rules: {recreate-conflict: fix, election-redundant: fix}
