"""What shows that an input is Age of Sigmar."""

AOS_PAGE_SIGNS = ("wsHeaderIn", "abBody")
AOS_SIGNS = ("warscroll", "WARSCROLL", "Declare:", "Effect:", "Atk", "Dmg", "BATTLE PROFILE", "Passive", "Rend ")
