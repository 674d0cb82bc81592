description: A task that is done is not counted
before: start.yaml
steps:
  - set-value: { ref: New task, text: Water the plants, submit: true }
  - click-element: Water the plants
  - expect: { matches: "^0 left$" }
