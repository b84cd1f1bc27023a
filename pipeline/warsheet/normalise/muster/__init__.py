"""What an Age of Sigmar army is built from, as data: regiments and weapon options."""
