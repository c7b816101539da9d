"""Makes `vision/cubes.onnx`. Not part of the installed package."""
