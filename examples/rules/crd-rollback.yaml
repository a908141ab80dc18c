stored:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: addons.example.com}
  spec:
    versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
                category: {type: string, enum: [cni, dns]}
                tier: {type: string}
fails:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: addons.example.com}
  spec:
    versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
                category: {type: string, enum: [cni]}
message: >-
  TODO
passes:
  spec:
    versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
                category: {type: string, enum: [cni, dns]}
                tier: {type: string}
                icon: {type: string}
