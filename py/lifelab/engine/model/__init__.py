"""The world of a model, whose state is whatever its code keeps."""
