"""What every layer needs: errors, checks on input, sealed values and grammar."""
