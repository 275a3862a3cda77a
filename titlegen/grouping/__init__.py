"""From a pile of offers to products. docs/grouping.md describes the steps."""
