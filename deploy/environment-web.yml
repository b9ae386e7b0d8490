# What builds the web app. Its libraries are pinned in web/package-lock.json.
channels: [conda-forge]
dependencies:
  - nodejs=26.10.0
