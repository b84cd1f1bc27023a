"""What 40k's cards leave unsaid about wargear and prices."""

# Options offer these drones, but the army's rules define them and the datasheet does not. Some lists print a drone's
# weapon beside it, so its name is known here; its profile comes only from a source.
ARMY_DRONES = {
    "Guardian Drone": None,
    "Gun Drone": "Twin pulse carbine",
    "Marker Drone": None,
    "Missile Drone": "Missile pod",
    "Shield Drone": None,
}
DRONE = "drone"  # the last word in the name of every drone
DRONE_RULE = "Drones"

# The conditions of a price, and whether each means that the unit is an ally in another faction's army.
ALLIED_BY_CONDITION = {"AGENTS OF THE IMPERIUM Detachment": False, "Assigned Agent": True}
