"""The events that players may see. In secret play, no field of these holds a secret."""

from hexmarch.expedition.events import camp, march, records

SharedEvent = (
    march.SetOut
    | march.DayStarted
    | march.ForcedMarchDeclared
    | march.MountsPushed
    | march.PaceSlowed
    | march.Advanced
    | march.Searched
    | march.BearingsRegained
    | march.Mishap
    | camp.Foraged
    | camp.DayEnded
    | camp.NightPassed
    | camp.RestPaused
    | march.Spent
    | camp.TimerSet
    | camp.TimerEnded
    | records.PartyChanged
    | records.Revealed
    | march.JourneyEnded
    | records.Undone
)
"""In both logs."""
PublicEvent = (
    SharedEvent
    | march.Entered
    | march.WayBlocked
    | march.EncounterBegan
    | march.Strayed
    | records.RecordChanged
)
