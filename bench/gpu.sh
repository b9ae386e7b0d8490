#!/usr/bin/env bash
# Builds the trainer against this machine's PyTorch, and runs every GPU test and benchmark. It needs
# nvcc, CMake, ninja and the folder build-kit, which `make gpu-kit` fills on any other machine.
set -euo pipefail
cd "$(dirname "$0")/.."

kit=$PWD/build-kit
build=${BUILD:-build-gpu}
if [[ ! -d $kit ]]; then
  echo "There is no build-kit. Run 'make gpu-kit' where there is a network, and bring it along." >&2
  exit 2
fi
packages=$(python3 -c 'import importlib.util as u; print(u.find_spec("torch").origin)')
packages=${packages%/torch/__init__.py}

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DEMOSWEEP_TRAINER_ONLY=ON -DEMOSWEEP_CUDA=ON \
  -DCMAKE_CUDA_ARCHITECTURES="${CUDAARCHS:-native}" -DCMAKE_DISABLE_FIND_PACKAGE_dnnl=ON \
  -DCMAKE_EXE_LINKER_FLAGS="-L\"$kit/lib\" -Wl,-rpath,\"$kit/lib\"" \
  -DCMAKE_PREFIX_PATH="$kit;$packages/torch;$packages/nvidia/nccl"
cmake --build "$build" -j "$(nproc)"
echo "Built in $SECONDS s"

hardware=$("$build/bin/emosweep-trainer" --probe)
echo "$hardware"
if [[ $hardware == *'"gpus":0'* ]]; then
  echo "libtorch sees no GPU." >&2
  exit 1
fi

# A failure does not stop the rest, since a GPU may be hard to come by.
status=0
timeout 60 "$build/bin/emosweep-trainer" --check-gpus || status=1
timeout 180 ctest --test-dir "$build" -R '/gpu$' -j 8 --output-on-failure || status=1
timeout 240 "$build/bin/trainer_bench" gpu || status=1
echo "Done in $SECONDS s"
exit $status
