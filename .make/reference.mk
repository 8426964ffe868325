# docs/reference.md and docs/schema.json are made from the code's tables; a test fails if either is
# out of date. Other tests check worlds against the schema, and draw brains with Graphviz.
PACKAGES_TEST += python3-jsonschema python3-yaml graphviz

.PHONY: reference bench-learning

reference: $(OUT)/menace
	$(OUT)/menace reference >docs/reference.md
	$(OUT)/menace reference --schema >docs/schema.json

BENCHES += bench-learning
bench-learning: $(OUT)/menace
	$(PYTHON) tests/bench/learning.py $(OUT)/menace
