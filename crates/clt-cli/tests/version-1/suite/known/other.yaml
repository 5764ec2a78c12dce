driver: platform.name == "Acme"
known:
  - {cases: "*[CASE=elsewhere]", status: crash, reason: Only on another driver.}
  - {cases: "*[CASE=unknown]", status: timeout, reason: Only on another driver.}
