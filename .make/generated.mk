# Rewrites every committed file that is made from the code's tables or the schema.
.PHONY: generated
generated:
	+@set -e; for target in reference protocol events; do $(AGAIN) $$target; done
