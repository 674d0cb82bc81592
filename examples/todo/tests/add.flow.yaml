description: A task is added
before: start.yaml
steps:
  - expect: { element: Add, state: disabled }
  - set-value: [New task, Buy milk]
  - click-element: Add
  - expect: { element: "check box:", count: 1 }
  - expect: 1 left
