name: Model request
description: Ask for a model to be measured in the next round. Portuguese is welcome.
labels: [model]
body:
  - type: markdown
    attributes:
      value: Never post an API key. To measure a model yourself, see docs/models.md.
  - type: input
    id: model
    attributes:
      label: The model's exact name at its API, with its snapshot
    validations:
      required: true
  - type: input
    id: route
    attributes:
      label: Provider or host
    validations:
      required: true
  - type: input
    id: price
    attributes:
      label: US$ per million input and output tokens
  - type: textarea
    id: reason
    attributes:
      label: Who uses it on the BNCC, and any tie that you have to its maker
    validations:
      required: true
