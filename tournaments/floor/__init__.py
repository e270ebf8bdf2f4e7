"""What happens in a tournament by itself, as time passes and hands end.

Everything here runs under the tournament's lock. ``routine.carry_on`` puts it in order.
"""
