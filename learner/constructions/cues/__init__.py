"""Learning cues: weights that correct the counts where those alone would choose wrongly."""
