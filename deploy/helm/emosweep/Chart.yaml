apiVersion: v2
name: emosweep
description: Sweeps and ablations for emotion recognition in conversation
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
