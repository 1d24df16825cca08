"""Pictures and films of dice that never existed, for training the nets and testing the camera."""
