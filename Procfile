reader: exec "${PM_PYTHON:-python3}" -P -m workers sync watch answer market upkeep
writer: exec "${PM_PYTHON:-python3}" -P -m workers impact judgment fallback delivery
