"""From a stream of pictures to throws."""
