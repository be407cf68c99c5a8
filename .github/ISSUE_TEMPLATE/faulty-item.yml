name: Faulty item or verdict
description: A public item, its answer key or a verdict on it is wrong. Portuguese is welcome.
labels: [item]
body:
  - type: markdown
    attributes:
      value: Never post a held-out item here. SECURITY.md says how to report one privately.
  - type: dropdown
    id: bank
    attributes:
      label: Bank
      options: [v2, v1]
    validations:
      required: true
  - type: input
    id: item
    attributes:
      label: Item id
      placeholder: b-061
    validations:
      required: true
  - type: input
    id: answer
    attributes:
      label: Round, model and paraphrase, if a verdict is wrong
  - type: textarea
    id: fault
    attributes:
      label: What is wrong, and how you know
      description: Link the document and page, such as a curriculum that prints a code said to be false.
    validations:
      required: true
