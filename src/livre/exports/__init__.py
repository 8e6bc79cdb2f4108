"""Ce que le lecteur emporte : les carnets, le polycopié et la roue."""
