"""Names that Age of Sigmar uses. Structure is recognised first; these lists settle what it leaves open."""

from warsheet.games.game import folded, listed

AOS_CORE_RULES = folded("""
    Anti-X (+1 Rend), Charge (+1 Damage), Combat attacks, Companion, Cover, Crit (2 Hits), Crit (Auto-wound)
    Crit (Mortal), Determine Damage, Hit Roll, Impassable, Obscuring, Place of Power, Roll-off, Save Roll
    Shoot in Combat, Shooting attacks, Unstable, Wound Roll
""")
AOS_CORE_ABILITIES = folded("""
    Activate Place of Power, All-out Attack, All-out Defence, At the Double, Banish Manifestation, Champion, Charge
    Counter-charge, Covering Fire, Deploy Faction Terrain, Deploy Regiment, Deploy Unit, Fight, Fly
    Forward to Victory, Guarded Hero, Magical Intervention, Musician, Normal Move, Power Through, Rally, Redeploy
    Retreat, Run, Sacred Rites, Shoot, Standard Bearer, Unbind, Ward Save
""")
AOS_UNIT_TYPES = listed("HERO, INFANTRY, CAVALRY, MONSTER, WAR MACHINE, BEAST, MANIFESTATION, FACTION TERRAIN")
