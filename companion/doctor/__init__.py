"""The checks behind `helpers-companion doctor`. They only look: no port is opened and no pin is claimed."""
