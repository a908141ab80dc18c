# Text that parses, but not as its author meant

- name: indentation by non-breaking spaces is unusable input
  files:
    web.yaml: &pasted "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n\u00a0\u00a0name: web\nspec:\n\u00a0\u00a0replicas: 1\n"
  run: check web.yaml
  exit: 2
  says: ['web.yaml:4', non-breaking space]

- name: in a folder, non-breaking spaces fail a manifest and no other file
  files:
    web.yaml: *pasted
    notes.yaml: "todo:\n\u00a0\u00a0first: scale\n"
  run: check .
  exit: 2
  says: ['web.yaml:4']
  never: [notes.yaml]

- name: a chart that renders a key twice gets a note, and does not fail
  files:
    chart/Chart.yaml: {apiVersion: v2, name: web, version: 0.1.0}
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        labels: {app: web, app: web}
      spec:
        replicas: 5
        replicas: 2
  run: check chart
  silent: true
  says: [spec.replicas is written more than once]
  never: [metadata.labels]

- name: a key that is repeated in the settings is unusable input
  files:
    web.yaml: [{kind: Deployment, replicas: 2}]
    settings.yaml: "bounds: [{min: 3}]\nbounds: [{max: 9}]\n"
  run: check web.yaml --settings settings.yaml
  exit: 2
  says: ['settings.yaml:2', bounds is written more than once]

- name: a key that is repeated in .replica-guard.yaml is unusable input
  files:
    web.yaml: [{kind: Deployment, replicas: 2}]
    .replica-guard.yaml: "exclude: [a]\nexclude: [b]\n"
  run: check .
  exit: 2
  says: [exclude is written more than once]

- name: --against a file with no object is unusable input
  files:
    web.yaml: [{kind: Deployment, replicas: 2}]
    live.yaml: "NAME   READY\nweb    3/3\n"
  run: check web.yaml --against live.yaml
  exit: 2
  says: ['live.yaml: it holds no Kubernetes object']

- name: --against a folder that has no manifest yet shows each to be new
  files:
    web.yaml: [{kind: Deployment, replicas: 2}]
    old/ci.yaml: {stages: [test]}
  run: check web.yaml --against old
  silent: true
  says: [each was judged as new]
